import sys

from unimath_cli.main import main

sys.exit(main())
