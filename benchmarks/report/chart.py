"""The chart of docs/performance.md: for each piece of work, the usual way's time and clpp's."""

from html import escape

from .ratios import GIB, Races

# The title, the race, the usual contender with its caption, and clpp's with its caption.
PANELS = [
    ("Launch with 4 arguments", "launch", "opencl.hpp functor", "cl::KernelFunctor", "clpp", "clpp"),
    ("Upload 1 GiB", f"upload/{GIB}", "C", "plain C", "clpp staging", "clpp::staging"),
    ("Download 1 GiB", f"download/{GIB}", "C", "plain C", "clpp staging", "clpp::staging"),
    ("Kernel with a temporary", "temporary", "fresh", "fresh buffer", "clpp pool",
     "clpp::buffer_pool"),
    ("vecAdd, prime count", "prime", "C prime", "plain C", "clpp prime", "clpp::at_least"),
    ("vecAdd, host to host", "host_to_host", "opencl.hpp", "opencl.hpp", "clpp", "clpp::staging"),
]
WIDTH, BARS_AT, LONGEST_BAR, TOP, PANEL_HEIGHT = 760, 190, 300, 52, 54
GREY, BLUE = "#9aa3ad", "#1769c2"


def time_name(seconds: float) -> str:
    return f"{seconds * 1e6:.3g} µs" if seconds < 1e-3 else f"{seconds * 1e3:.3g} ms"


def text(x: float, y: float, content: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}"{style}>{escape(content)}</text>'


def bar(y: float, length: float, colour: str, caption: str) -> str:
    return (f'<rect x="{BARS_AT}" y="{y}" width="{length:.1f}" height="18" fill="{colour}"/>'
            + text(BARS_AT + length + 8, y + 14, caption))


def draw(races: Races) -> str:
    panels = [panel for panel in PANELS if panel[1] in races.seconds]
    height = TOP + len(panels) * PANEL_HEIGHT
    shapes = [f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>',
              text(12, 28, f"Time, shorter is better. {races.device}", ' font-weight="bold"')]
    for index, (title, race, usual, usual_caption, ours, our_caption) in enumerate(panels):
        y = TOP + index * PANEL_HEIGHT
        before, after = races.seconds[race][usual], races.seconds[race][ours]
        scale = LONGEST_BAR / max(before, after)
        shapes += [text(12, y + 24, title),
                   bar(y, before * scale, GREY, f"{usual_caption}: {time_name(before)}"),
                   bar(y + 20, after * scale, BLUE,
                       f"{our_caption}: {time_name(after)}, {before / after:.1f} × as fast")]
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" '
                      f'width="{WIDTH}" font-family="sans-serif" font-size="13" fill="#1f2328">',
                      *shapes, "</svg>", ""])
