struct Shape {}
struct Square: Shape {}
