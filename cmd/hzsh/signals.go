package main

import (
	"os"
	"os/signal"
	"syscall"

	"hzsh/lang/interp"
	"hzsh/runtime/atomicfile"
)

// exit ends the process, and leaves no temporary file of an unfinished write.
func exit(code int) {
	atomicfile.Abandon()
	os.Exit(code)
}

// handleSignals lets the first Ctrl-C end the command in good order. A second
// one, or a signal to terminate, ends the process at once, with the exit code
// that shells report for it.
func (a *app) handleSignals() {
	signal.Notify(a.interrupts, os.Interrupt)
	go func() {
		<-a.interrupts
		a.stop(interp.ErrInterrupted)
		<-a.interrupts
		exit(exitInterrupted)
	}()

	endings := make(chan os.Signal, 1)
	for _, ending := range []os.Signal{syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(ending) { // as under nohup
			signal.Notify(endings, ending)
		}
	}
	go func() { exit(exitSignalled + int((<-endings).(syscall.Signal))) }()
}

// releaseInterrupts leaves Ctrl-C to a command that carries on after it.
func (a *app) releaseInterrupts() { signal.Stop(a.interrupts) }
