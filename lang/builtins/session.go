// Package builtins holds the names that every hzsh script starts with, and the
// session that they act on. globals.go lists them all.
package builtins

import (
	"fmt"
	"io"
	"weak"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/interp"
	"hzsh/runtime/console"
	"hzsh/runtime/pack"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/density"
)

// Config is what a session starts from. Sessions may share one, and run at once.
type Config struct {
	Args   []string
	Stdout io.Writer // results; discarded if nil
	Stderr io.Writer // progress and warnings; discarded if nil
	// Progress, unless nil, starts a bar on Stderr. It returns the functions that move it and take it down.
	Progress func(stderr io.Writer, unit string) (set func(done, total int64), end func())
	Limits   interp.Limits
	Jobs     int               // the cores that a builtin uses unless it is told; 0 for all
	Data     workspace.Options // its warnings go to Stderr, unless it has a Warn
	World    worldspec.Spec    // of the predeclared world
}

// Session is an interpreter with hzsh's builtins and their state: one run of a
// script, one test or one REPL. It is not safe for concurrent use.
type Session struct {
	*interp.Interpreter
	// Pager, unless nil, takes the text of help in place of standard output.
	Pager func(text string)

	config Config
	env    *environment

	workspace *workspace.Workspace            // the packs in use
	resolver  codec.Resolver                  // those, under the packs that are being built
	opened    []*pack.Builder                 // by packs.open, in that order
	world     worldValue                      // the predeclared one, once it is needed
	worlds    []weak.Pointer[workspace.World] // all that scripts hold, which follow the packs in use

	assumed      string            // what sayAssumed last said
	savedScripts map[string]string // what save_script last wrote to each path

	noises   bindings[density.BoundNoise]
	samplers bindings[*density.Sampler]
}

// NewSession returns a fresh session. It loads nothing until a script needs it.
func NewSession(config Config) *Session {
	return environment{globals: globals, variables: variables, classes: classes}.newSession(config)
}

// newSession returns a fresh session with the same tables.
func (e environment) newSession(config Config) *Session {
	if config.Stdout == nil {
		config.Stdout = io.Discard
	}
	if config.Stderr == nil {
		config.Stderr = io.Discard
	}
	if config.Data.Warn == nil {
		config.Data.Warn = console.Warner(config.Stderr)
	}
	config.Data.Files = config.Data.Files.Fork()
	s := &Session{config: config, workspace: workspace.New(config.Data), savedScripts: map[string]string{}}
	s.resolver = s.packsInUse()
	e.session = s
	s.env = &e
	printed := config.Stdout
	if s.Screen().Terminal {
		printed = textOnly{printed}
	}
	s.Interpreter = interp.New(s.env, s.workspace.Host(), printed, config.Limits)
	return s
}

// sessionOf returns the session in which c was made.
func sessionOf(c *bind.Call) *Session { return interp.EnvironmentOf(c.Thread).(*environment).session }

// Screen describes the session's standard output as it is now.
func (s *Session) Screen() console.Screen { return console.Detect(s.config.Stdout) }

// showProgress has a pace report to the host's bar, and returns the function that takes that down.
func (s *Session) showProgress(pace *survey.Pace, unit string) (end func()) {
	if s.config.Progress == nil {
		return func() {}
	}
	pace.Progress, end = s.config.Progress(s.config.Stderr, unit)
	return end
}

// note tells the user something that is no warning.
func (s *Session) note(text string) { fmt.Fprintln(s.config.Stderr, console.Safe("note: "+text)) }

// Inputs lists the modules that were loaded, and the packs that are in use.
func (s *Session) Inputs() []string { return append(s.Files(), s.workspace.Options().Packs...) }

// decoding returns the codec for JSON data, which follows the rules for files.
func (s *Session) decoding() codec.Codec {
	c := s.packsInUse().Codec()
	c.Resolver = s.resolver
	return c
}

// constructing returns the codec for constructors, which follows the rules for scripts.
func (s *Session) constructing() codec.Codec {
	c := s.decoding()
	c.ParseState = parseState
	return c
}

// textOnly keeps what a script prints, which may come from a pack, from
// controlling the terminal.
type textOnly struct{ terminal io.Writer }

func (t textOnly) Write(text []byte) (int, error) {
	if _, err := io.WriteString(t.terminal, console.SafeLines(string(text))); err != nil {
		return 0, err
	}
	return len(text), nil
}

// environment gives an interpreter the tables of globals.go. Builtins such as
// help reach the tables through it: Go forbids a table whose rows name it.
type environment struct {
	session   *Session
	globals   []bind.Member
	variables []variable
	classes   []bind.Documented
}

func (e *environment) Names() []string {
	var names []string
	for _, member := range e.globals {
		names = append(names, bind.NameOf(member))
	}
	for _, v := range e.variables {
		names = append(names, v.name)
	}
	return names
}

func (e *environment) Value(name string) (starlark.Value, error) {
	for _, v := range e.variables {
		if v.name == name {
			return v.create(e.session)
		}
	}
	for _, member := range e.globals {
		if bind.NameOf(member) == name {
			return member.Value(""), nil
		}
	}
	panic("no predeclared name " + name)
}
