import sys

from . import growth, peers, pointer, scenes

PARTS = {"peers": peers, "growth": growth, "scenes": scenes, "pointer": pointer}

for name in sys.argv[1:] or PARTS:
    print(f"\n## {name}: {PARTS[name].__doc__}")
    PARTS[name].main()
