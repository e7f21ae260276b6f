from fonttag_cli.main import main

main()
