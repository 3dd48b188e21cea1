package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// standardOutput stops the command when a write fails, on a full disk say. On
// Unix a closed pipe ends the process quietly, as it does any tool. Neither
// happens once the command has a file to write as well.
type standardOutput struct {
	file *os.File
	stop context.CancelCauseFunc

	mu          sync.Mutex
	dispensable bool
	failure     error // of a write since then
}

func (o *standardOutput) Fd() uintptr { return o.file.Fd() }

func (o *standardOutput) Write(data []byte) (int, error) {
	n, err := o.file.Write(data)
	pathErr, failed := errors.AsType[*fs.PathError](err)
	if !failed {
		return n, err
	}
	err = failure{fmt.Errorf("cannot write the output: %w", pathErr.Err)}
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.dispensable {
		o.stop(err)
		return n, err
	}
	if !errors.Is(pathErr, syscall.EPIPE) { // a reader that has seen enough is no failure
		o.failure = err
	}
	return len(data), nil
}

// dispense lets the command carry on if its output is lost.
func (o *standardOutput) dispense() {
	signal.Ignore(syscall.SIGPIPE)
	o.mu.Lock()
	defer o.mu.Unlock()
	o.dispensable = true
}

// lost returns the failure that the command carried on after, or nil.
func (o *standardOutput) lost() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.failure
}
