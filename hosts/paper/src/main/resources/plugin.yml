name: Tussle
version: "${project.version}"
description: "${project.description}"
main: dev.tussle.paper.TusslePlugin
api-version: "1.21.4"
softdepend: [LibsDisguises]
commands:
  tussle:
    description: Shows, reloads and records the maps
    usage: /tussle [status|reload|costs|record|stop] [world]
    permission: tussle.operate
permissions:
  tussle.operate:
    description: Allows /tussle
    default: op
