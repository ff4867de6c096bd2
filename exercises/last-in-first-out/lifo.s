# start: rsp=0x8000
mov  rax, ${a}
mov  rbx, ${b}
push rax
push rbx
push 30     # @full
pop  rax
pop  rcx
push rax
pop  rbx
