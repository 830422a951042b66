#!/usr/bin/env bash
# Fuzzes parsers under ASan and UBSan. CXX must be a Clang 16 or newer with libFuzzer, and ./run must have
# built heuriscope-cli. What fails is kept in build-fuzz/.
#   run.sh SECONDS [instance|tour|formula|study|protocol]...
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
seconds=$1
shift
(($#)) || set -- instance tour formula study protocol

cmake --preset sanitize -B build-fuzz -DHEURISCOPE_SANITIZE=fuzzer-no-link,address,undefined -DHEURISCOPE_MPI=OFF
cmake --build build-fuzz --target fuzz

seed() {
    local text
    for text; do printf '%b' "$text" >"$corpus/$(cksum <<<"$text" | tr ' ' -)"; done
}

for parser; do
    corpus=build-fuzz/corpus/$parser
    mkdir -p "$corpus"
    case $parser in
    instance)
        cp instances/ring20.tsp instances/europe58.tsp tests/cases/*.csv tests/cases/*.txt "$corpus"
        seed '!matrix,header\n0,1,2\n1,0,inf\n2,3,0' '<gpx><wpt lat="1" lon="2"><name>A</name></wpt></gpx>' \
            '<kml><Placemark><Point><coordinates>1,2</coordinates></Point></Placemark></kml>'
        seed 'Title\nid;name;lat;lon\n1;"A ""a""";1,5;2\n2;B;3;4\n' ',A,B,C\nA,0,1,2\nB,1,0,3\nC,2,3,0' \
            '# x (m) y (m)\n1,000.5 2\n3 4' '2\n0 0 0\n1 1 5\n2 2 5' 'T\nNumber-of-machines: 1\n0 0 0\n1 2 3' \
            'DIMENSION: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: UPPER_ROW\nEDGE_WEIGHT_SECTION\n1 2 3'
        ;;
    tour) seed 'TYPE: TOUR\nDIMENSION: 5\nTOUR_SECTION\n1 3 2 5 4 -1\nEOF' 'stop,city\n0,1\n1,2\n2,3\n3,4\n4,5\n5,1' \
        '5\n1, 7, 2, 3, 9' 'A\nB b\nC\nD\nE' '{"tour":[0,1,2,3,4]}' ;;
    formula) seed 'sum(x[i]^2 - 10*cos(2*pi*x[i+1])) + prod(abs(x[j])/n)\n-5:5' 'min(x[0], -1e3)^0.5\n0:1,0:2,1:3' \
        'maximise sum(if(t < x, "a b"[i], y)) subject to 0 < z <= 2, x = y within 1 integer x[0..1]\n0:5\nt,a b\n1,2\n3,4' ;;
    study) cp resources/lessons/*.json "$corpus" ;;
    protocol)
        seed '{"spec":{"instance":"a"},"interest":{"moves":true},"instance":{"name":"a","size":1,"norm":"geo",
            "rounding":"none","usual_objective":"tsp","points":[[0,0,0]],"weights":[]}}'
        for algorithm in annealed-ils ga; do
            {
                printf '{"command":"start","protocol":1,"portraits":true,"interest":{"moves":true,"swarm":true},'
                echo '"spec":{"instance":"ring20","algorithm":"'$algorithm'","stop":{"iterations":2}}}'
                sleep 1
            } | build/bin/heuriscope-cli serve | split -l 1 - "$corpus/$algorithm"
        done
        ;;
    esac
    HEURISCOPE_FUZZ=$parser build-fuzz/tests/bin/fuzz -max_total_time="$seconds" -timeout=20 \
        -artifact_prefix="build-fuzz/$parser-" -print_final_stats=1 "$corpus"
done
