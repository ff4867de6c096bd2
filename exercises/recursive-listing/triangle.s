# start: rsp=0x9000, rbp=0x9010, rbx=0
main:
    movq  $${n}, %rdi
    call  triangle
    hlt
triangle:
    pushq %rbp
    movq  %rsp, %rbp
    pushq %rbx
    subq  $8, %rsp
    movq  %rdi, %rbx
    movq  $0, %rax
    testq %rdi, %rdi
    je    .Ldone
    decq  %rdi
    call  triangle
    addq  %rbx, %rax
.Ldone:
    movq  -8(%rbp), %rbx
    leave
    ret
