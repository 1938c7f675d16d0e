name: Tussle
version: "${project.version}"
description: "${project.description}"
main: dev.tussle.paper.TusslePlugin
api-version: "1.21.4"
softdepend: [LibsDisguises]
commands:
  tussle:
    description: Shows, checks, reloads, imports and records the maps
    usage: /tussle [status|check|reload|import|costs|record|stop]
    permission: tussle.operate
permissions:
  tussle.operate:
    description: Allows /tussle
    default: op
