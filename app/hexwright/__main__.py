from hexwright.cli import main

raise SystemExit(main())
