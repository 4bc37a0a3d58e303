// clpp::compiled: the bodies of the add-ons. A program that uses none does not link this file.
