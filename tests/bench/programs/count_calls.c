// What gcc's -finstrument-functions needs in order to count calls and the peak depth.
long calls, depth, peak;

__attribute__((no_instrument_function)) void __cyg_profile_func_enter(void *function, void *site) {
    calls++;
    if (++depth > peak) peak = depth;
}

__attribute__((no_instrument_function)) void __cyg_profile_func_exit(void *function, void *site) {
    depth--;
}
