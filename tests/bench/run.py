"""Prints the benchmark tables as Markdown. Arguments name the benchmarks to run; the default is all."""

import sys

import targets
import wide
from measure import print_header

known = {benchmark.__name__: benchmark for benchmark in targets.ALL + wide.ALL}
if unknown := set(sys.argv[1:]) - set(known):
    sys.exit(f"There is no benchmark named {unknown.pop()}. Choose from: {', '.join(known)}")

chosen = [known[name] for name in known if name in (sys.argv[1:] or known)]
if chosen[0] in targets.ALL:
    print_header(*targets.COLUMNS)
for benchmark in chosen:
    benchmark()
