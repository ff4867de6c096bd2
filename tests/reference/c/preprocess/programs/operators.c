// Only preprocessed, never compiled.
#define text(a) #a
#define expanded(...) all(__VA_ARGS__)
#define all(...) #__VA_ARGS__
#define join(a, b) a##b
#define join3(a, b, c) a ## b ## c
#define late(a, b) join(a, b)
#define nothing
#define HIGH 1
#define HIGHLOW 2
#define LOW LOW 3
text( a  +   b /* gap */c
  d ) text("q\"\n" '\'' '"' \n) text() text(<: %: %>) text(HIGH) text(@) text(L"w")
expanded(HIGH LOW) expanded(a nothing b) expanded(a nothing+b) expanded(-nothing-) all( a , b,c )
expanded(join(x, y).h) expanded([join(,)]) expanded([ join(,y) ]) expanded(join( x , y )z)
#define same(a) a
expanded(same(a nothing)b) expanded(same(nothing a)b) expanded(a same()b)
expanded([same(nothing a)]) expanded([same(nothing nothing)])
join(HIGH, LOW) late(HIGH, LOW) join(<, <=) join(-, >) join(L, 'a') join(u8, "s") join(1, e)
join(1e, +) join(., 5) join(%:, %:) join(a b, c d)
join3(1, 2, 3) join3(, 4, 5) join3(6, , 7) join3(8, 9, ) join3(10, , ) join3(, 11, ) join3(, , )

#define double_hash # ## #
#define between(a, b) expanded(a double_hash b)
between(x, y)
#define wide(a) L ## #a
wide(hello)
%:define digraphs(a, b) a %:%: b %:a <% <: :> %>
digraphs(p, q)

#define say(format, ...) print(format, ## __VA_ARGS__)
say(a) say(a,) say(a, b) say(a, b, c) say(a, nothing) say(a, say(b))
#define only(...) print(0, ## __VA_ARGS__)
only() only(1) only(,)
#define named(first, rest...) first: rest #rest
named(1) named(1, 2, 3) named((1, 2), [3, 4])

#define maybe(a, ...) f(a __VA_OPT__(,) __VA_ARGS__)
maybe(1) maybe(1,) maybe(1, 2) maybe(1, nothing) maybe(1, 2, 3)
#define glued(a, ...) x ## __VA_OPT__(a a ## a (a)) y __VA_OPT__(a) ## z
glued(p) glued(p, 1) glued(HIGH, 1)
#define marks(a, ...) __VA_OPT__(k a ## a) ## b #__VA_OPT__(a ## a  a)
marks(, 1) marks(p, 1) marks(p)

#define spl\
it(a) a ## _\
end
sp\
lit(1\
2) +\
= "in\
side" /\
* comment *\
/ after // a comment goes \
on
1..2e+x 0x1p-3 a+++++b x<<=y ... .. $cost caf\u00e9 café
