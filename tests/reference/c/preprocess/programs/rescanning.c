// Only preprocessed, never compiled.
#define self self + 1
#define ping pong a
#define pong ping b
self ping pong

#define n 3
#define twice(a) twice(n * (a))
#undef n
#define n 2
#define alias twice
#define row row[0]
#define open alias(~
#define apply(a) a(pair)
#define pair 0, 1
#define same(a) a
twice(y + 1) + twice(twice(row)) % same(same(alias)(0) + same)(1);
alias(n + (3, 4) - pair) | open 5) & apply
    (twice) ^ apply(apply);

#define left(a) a * right
#define right(a) left(a)
left(2)(9)(4)

#define nothing
#define none()
#define defer(f) f nothing
#define eval(...) __VA_ARGS__
#define again() 1 defer(later)()()
#define later() again
again() eval(again()) eval(eval(again()))
same nothing (1) none() none( ) none none

#define object (not, a, call)
#define spaced (a) a
object spaced(1)

#define paint(a) a
#define start paint(start
start) same(self) same(same(self))

same
#define between 1
(between)
same(
#ifdef between
    yes
#else
    no
#endif
)
same(same(same(same(same(deep)))))
