from companion.cli.shared import group

commands = group("")
