package startest

import (
	"context"
	"errors"
	"iter"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"hzsh/lang/builtins"
	"hzsh/lang/interp"
)

// Options say which tests run, and how.
type Options struct {
	Config builtins.Config // for each test's session; its Jobs is also the number of tests that run at once
	Filter *regexp.Regexp  // matches part of a test's name; nil takes all
}

// Status is how a test ended.
type Status string

// The ways to end.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
)

// Result is the outcome of one test.
type Result struct {
	File    string `json:"file"`
	Name    string `json:"name"` // empty if the file's top level failed or skipped
	Status  Status `json:"status"`
	Message string `json:"message,omitempty"` // the failure, or the reason to skip
	Output  string `json:"output,omitempty"`  // what the test printed

	failure *interp.Error
	elapsed time.Duration
}

// Run runs the tests of scripts in parallel, and yields their results in the
// order of the files and their lines. It ends early when ctx does.
func Run(ctx context.Context, scripts []interp.Script, options Options) iter.Seq[Result] {
	if warn := options.Config.Data.Warn; warn != nil {
		options.Config.Data.Warn = eachOnce(warn)
	}
	return func(yield func(Result) bool) {
		var tests []test
		for found := range inOrder(ctx, options.Config.Jobs, scripts, func(ctx context.Context, script interp.Script) []test {
			return list(ctx, script, options.Config)
		}) {
			tests = append(tests, slices.DeleteFunc(found, options.leavesOut)...)
		}
		inOrder(ctx, options.Config.Jobs, tests, func(ctx context.Context, t test) Result {
			return t.run(ctx, options.Config)
		})(yield)
	}
}

// eachOnce passes on each warning only once, since every test loads the same packs again.
func eachOnce(warn func(error)) func(error) {
	var said sync.Map
	return func(warning error) {
		if _, repeated := said.LoadOrStore(warning.Error(), true); !repeated {
			warn(warning)
		}
	}
}

func (o Options) leavesOut(t test) bool {
	return o.Filter != nil && t.name != "" && !o.Filter.MatchString(t.name)
}

// inOrder does work on several items at once, and yields the results in the items' order.
func inOrder[T, R any](ctx context.Context, jobs int, items []T, work func(context.Context, T) R) iter.Seq[R] {
	if jobs <= 0 {
		jobs = runtime.GOMAXPROCS(0)
	}
	return func(yield func(R) bool) {
		var workers sync.WaitGroup
		defer workers.Wait()
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		results := make([]chan R, len(items))
		for i := range results {
			results[i] = make(chan R, 1)
		}
		var taken atomic.Int64
		for range min(jobs, len(items)) {
			workers.Go(func() {
				for i := taken.Add(1) - 1; i < int64(len(items)) && ctx.Err() == nil; i = taken.Add(1) - 1 {
					results[i] <- work(ctx, items[i])
				}
			})
		}
		for _, pending := range results {
			select {
			case <-ctx.Done():
				return
			case result := <-pending:
				if ctx.Err() != nil || !yield(result) {
					return
				}
			}
		}
	}
}

func (t test) run(ctx context.Context, config builtins.Config) Result {
	var output capture
	config.Stdout, config.Stderr = &output, &output
	start := time.Now()
	session := builtins.NewSession(config)
	err := t.execute(ctx, session)
	session.NoteModules()
	result := Result{File: t.script.Name, Name: t.name, Status: Passed, Output: output.String(), elapsed: time.Since(start)}
	if skip, ok := errors.AsType[*builtins.SkipError](err); ok {
		result.Status, result.Message = Skipped, skip.Reason
	} else if err != nil {
		if result.failure, ok = errors.AsType[*interp.Error](err); !ok {
			result.failure = &interp.Error{Message: err.Error()}
		}
		result.Status, result.Message = Failed, err.Error()
	}
	return result
}

func (t test) execute(ctx context.Context, session *builtins.Session) error {
	globals, err := session.Run(ctx, t.script)
	if err != nil {
		return err
	}
	if t.name == "" {
		if err := checkNames(t.script); err != nil {
			return err
		}
		return errors.New("the top level failed once and then passed, so its tests were not run")
	}
	if !globals.Has(t.name) {
		return errors.New("the top level did not define this test again")
	}
	_, err = session.Call(ctx, globals[t.name])
	return err
}

// capture keeps the start of a test's output. A builtin's workers may write to it at once.
type capture struct {
	mu   sync.Mutex
	text strings.Builder
}

const maxOutput = 1 << 20

func (c *capture) Write(data []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if room := maxOutput - c.text.Len(); room >= len(data) {
		c.text.Write(data)
	} else if room >= 0 {
		c.text.Write(data[:room])
		c.text.WriteString("\n... the rest of the output was dropped\n")
	}
	return len(data), nil
}

func (c *capture) String() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.text.String()
}
