name: TussleDriver
version: "1"
main: dev.tussle.paper.DriverPlugin
api-version: "1.21.4"
depend: [Tussle]
# It holds our stand-in for that plugin.
provides: [LibsDisguises]
