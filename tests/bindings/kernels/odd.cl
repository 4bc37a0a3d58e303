#ifdef AS_WITH_32_BITS
#define size_t uint
#endif

typedef struct {
    bool alive;
    int age;
    bool marks[3];
} cell;

typedef struct node {
    char tag;
    size_t count;
    ptrdiff_t step;
    global struct node* next;
} node;

kernel void grow(global cell* cells, global bool* grown) {
    const size_t i = get_global_id(0);
    cells[i].age += cells[i].alive;
    grown[i] = cells[i].marks[2] = cells[i].alive;
}

kernel void link(global node* nodes) {
    nodes[0].next = nodes + 1;
    nodes[1].next = nodes;
    nodes[1].count = nodes[0].count + 1;
    nodes[1].step = -1;
}

kernel void measure(global size_t* size) { *size = sizeof(node); }
