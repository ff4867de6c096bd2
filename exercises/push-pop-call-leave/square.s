# start: rsp=0x8000, rbp=0x8040, rbx=1
main:
    push rbx
    mov  rdi, ${n}
    push rdi
    call square
    pop  rdi
    pop  rbx
    hlt
square:
    push rbp
    mov  rbp, rsp
    sub  rsp, 16
    mov  qword [rbp-8], rdi
    mov  rax, qword [rbp-8]
    imul rax, rdi
    leave
    ret
