package interp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"go.starlark.net/starlark"
)

// Limits bound each call of Run, Load, Call or Eval. Zero means no limit.
type Limits struct {
	Timeout  time.Duration
	MaxSteps uint64 // Starlark instructions; a builtin counts as one
}

const (
	maxCallDepth = 2000
	// checkInterval is the number of instructions between looks at the call depth.
	checkInterval = 256
	// grace is how long a builtin may take to notice that it should stop.
	// Starlark's own, such as max over a huge range, never do.
	grace = 2 * time.Second
)

// ErrInterrupted is the cause with which Ctrl-C cancels a context.
var ErrInterrupted = errors.New("interrupted")

// threadState is what a thread knows of its interpreter and its running statement.
type threadState struct {
	env  Environment
	ctx  context.Context
	stop context.CancelCauseFunc

	changed atomic.Bool // see NoteChange
}

const stateKey = "hzsh"

func stateOf(thread *starlark.Thread) *threadState { return thread.Local(stateKey).(*threadState) }

// Context returns the context of the statement that thread is running. A long
// Go loop polls it, and returns context.Cause of it once it is done.
func Context(thread *starlark.Thread) context.Context { return stateOf(thread).ctx }

func (in *Interpreter) newThread() *starlark.Thread {
	thread := &starlark.Thread{Load: in.load, Print: in.print, OnMaxSteps: in.checkLimits}
	thread.SetLocal(stateKey, &threadState{env: in.env, ctx: context.Background()})
	return thread
}

func (in *Interpreter) print(thread *starlark.Thread, text string) {
	if _, err := io.WriteString(in.out, text+"\n"); err != nil {
		halt(thread, err)
	}
}

func (in *Interpreter) checkLimits(thread *starlark.Thread) {
	next := thread.Steps + checkInterval
	if limit := in.limits.MaxSteps; limit > 0 {
		if thread.Steps > limit {
			halt(thread, fmt.Errorf("stopped after %d steps (--max-steps)", limit))
		}
		next = min(next-1, limit) + 1
	}
	if thread.CallStackDepth() > maxCallDepth {
		halt(thread, fmt.Errorf("calls are nested more than %d deep: is the recursion endless?", maxCallDepth))
	}
	thread.SetMaxExecutionSteps(next)
}

// halt stops the running statement in a way that a script cannot catch.
func halt(thread *starlark.Thread, cause error) {
	stateOf(thread).stop(cause)
	thread.Cancel(cause.Error())
}

// supervise runs work, which uses in.thread, within ctx and the limits. The
// work has its own goroutine, so that it can be left behind if it will not stop.
func supervise[T any](ctx context.Context, in *Interpreter, work func() (T, error)) (T, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if timeout := in.limits.Timeout; timeout > 0 {
		timer := time.AfterFunc(timeout, func() { stop(fmt.Errorf("stopped after %v (--timeout)", timeout)) })
		defer timer.Stop()
	}
	thread := in.thread
	state := stateOf(thread)
	state.ctx, state.stop = ctx, stop
	thread.Uncancel()
	thread.Steps = 0
	thread.SetMaxExecutionSteps(1)

	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if r := recover(); r != nil {
				err = InternalError(r)
			}
			done <- err
		}()
		result, err = work()
	}()

	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		thread.Cancel(context.Cause(ctx).Error())
		select {
		case err = <-done:
		case <-time.After(grace):
			in.thread, in.loading = in.newThread(), nil
			var none T
			failure := stopped(ctx, new(Error))
			failure.Message += "; a built-in function did not stop, and runs on until it is done or hzsh exits"
			return none, failure
		}
	}
	if err == nil {
		return result, nil
	}
	if ctx.Err() != nil {
		return result, stopped(ctx, in.describe(err))
	}
	return result, in.describe(err)
}

// stopped makes e tell why ctx ended, whatever the code that noticed made of it.
func stopped(ctx context.Context, e *Error) *Error {
	e.cause = context.Cause(ctx)
	e.Message = e.cause.Error()
	return e
}

// InternalError describes the value of a recovered panic, which is always our bug.
func InternalError(recovered any) error {
	return fmt.Errorf("internal error: %v (this is a bug in hzsh)", recovered)
}
