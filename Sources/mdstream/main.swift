Platform.exit(with: Command.run(arguments: Array(CommandLine.arguments.dropFirst())))
