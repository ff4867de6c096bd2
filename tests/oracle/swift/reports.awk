# Turns the reports of probes.swift into facts. Addresses become numbers that hold for one visit to
# a marker only, because the allocator may use an address again.

BEGIN { FS = OFS = "\t" }

$1 != "probe" { next }

$2 == "marker" {
    moment = $3 OFS (++visits[$3])
    blocks = 0
    next
}

$2 == "value" {
    if ($5 != 0 && !((moment, $5) in numbers)) numbers[moment, $5] = ++blocks
    print $2, moment, $3, $4, ($5 == 0 ? 0 : numbers[moment, $5])
    next
}

$2 == "place" {
    print $2, moment, $3, $4
    next
}

{ print substr($0, length("probe\t") + 1) }
