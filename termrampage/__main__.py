from termrampage.cli.main import main

raise SystemExit(main())
