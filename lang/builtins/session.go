// Package builtins holds the names that every hzsh script starts with, and the
// session that they act on. globals.go lists them all.
package builtins

import (
	"io"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/interp"
	"hzsh/runtime/console"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
)

// Config is what a session starts from. Sessions may share one, and run at once.
type Config struct {
	Args   []string
	Stdout io.Writer // results; discarded if nil
	Stderr io.Writer // progress and warnings; discarded if nil
	Limits interp.Limits
	Jobs   int                 // the cores that a builtin uses unless it is told; 0 for all
	Data   workspace.Options   // its warnings go to Stderr, unless it has a Warn
	World  workspace.WorldSpec // of the predeclared world
}

// Session is an interpreter with hzsh's builtins and their state: one run of a
// script, one test or one REPL. It is not safe for concurrent use.
type Session struct {
	*interp.Interpreter
	config Config
	env    *environment
	data   *workspace.Workspace
	world  *workspace.World

	resolver codec.Resolver // data, under the packs that are being built
}

// NewSession returns a fresh session. It loads nothing until a script needs it.
func NewSession(config Config) *Session {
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
	s := &Session{config: config, data: workspace.New(config.Data)}
	s.resolver = s.data
	s.env = &environment{s, globals, variables, classes}
	printed := config.Stdout
	if s.Screen().Terminal {
		printed = textOnly{printed}
	}
	s.Interpreter = interp.New(s.env, printed, config.Limits)
	return s
}

// sessionOf returns the session in which c was made.
func sessionOf(c *bind.Call) *Session { return interp.EnvironmentOf(c.Thread).(*environment).session }

// Screen describes the session's standard output as it is now.
func (s *Session) Screen() console.Screen { return console.Detect(s.config.Stdout) }

// Inputs lists the modules that were loaded, and the packs that are in use.
func (s *Session) Inputs() []string { return append(s.Files(), s.data.Options().Packs...) }

func (s *Session) workspace() *workspace.Workspace { return s.data }

// decoding returns the codec for JSON data, which follows the rules for files.
func (s *Session) decoding() codec.Codec {
	c := s.data.Codec()
	c.Resolver = s.resolver
	return c
}

// use loads other packs, and stops resolving names in those being built.
func (s *Session) use(options workspace.Options) error {
	err := s.data.Use(options)
	if err == nil {
		s.resolver = s.data
	}
	return err
}

// constructing returns the codec for constructors, which follows the rules for scripts.
func (s *Session) constructing() codec.Codec {
	c := s.decoding()
	c.ParseState = parseState
	return c
}

// defaultWorld makes the predeclared world on first use.
func (s *Session) defaultWorld() (worldValue, error) {
	if s.world == nil {
		w, err := s.data.NewWorld(s.config.World)
		if err != nil {
			return worldValue{}, err
		}
		s.world = w
	}
	return worldValue{World: s.world}, nil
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
