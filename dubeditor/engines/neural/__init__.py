"""Translation networks and their search. The only package that imports torch."""

import os

# torch's threads spin while they wait for each other. When another program holds a core, the
# default spin burns their share of the rest. OpenMP reads this as torch is imported.
os.environ.setdefault("GOMP_SPINCOUNT", "2000")
