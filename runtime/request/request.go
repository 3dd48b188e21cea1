// Package request is what the request types of the operations have in common.
//
// Each operation (place, decorate, stats, find, check and the rest) has
// one type named Request, in its own package. That type owns the operation's
// defaults, its limits and its validation. A command and a builtin only fill it
// in, so the two cannot disagree. A request also prints itself as the command
// that makes it again, through a Command.
package request

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"hzsh/runtime/workspace"
	"hzsh/runtime/worldfile"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/hostfs"
)

// An ArgError says that one argument of a request is past a limit, or names nothing.
type ArgError struct {
	Name string // of the flag without its dashes, and of the builtin's parameter
	Err  error
}

func (e *ArgError) Error() string { return "--" + e.Name + ": " + e.Err.Error() }
func (e *ArgError) Unwrap() error { return e.Err }

// BadArg returns an ArgError with a message, which is formatted as by fmt.Errorf.
func BadArg(name, format string, args ...any) error {
	return &ArgError{Name: name, Err: fmt.Errorf(format, args...)}
}

// An Offer is an error that one of the request's switches would get round.
type Offer struct {
	Err  error
	Flag string // without its dashes; with underscores, it is the builtin's parameter
	Does string // the rest of a sentence that starts with the flag
}

func (o *Offer) Error() string { return fmt.Sprintf("%v\n--%s %s", o.Err, o.Flag, o.Does) }
func (o *Offer) Unwrap() error { return o.Err }

// A Command builds a command line for a POSIX shell.
type Command struct {
	words      []string
	impossible bool
}

// NewCommand starts a line with some words, such as "hzsh" and "place".
func NewCommand(words ...string) *Command { return &Command{words: words} }

// Arg adds arguments that follow no flag.
func (c *Command) Arg(words ...string) { c.words = append(c.words, words...) }

// Switch adds a flag that takes no value, if it is on.
func (c *Command) Switch(flag string, on bool) {
	if on {
		c.Arg("--" + flag)
	}
}

// Text adds a flag for each value that is not empty.
func (c *Command) Text(flag string, values ...string) {
	for _, value := range values {
		switch {
		case value == "":
		case looksLikeFlag(value):
			c.Arg("--" + flag + "=" + value)
		default:
			c.Arg("--"+flag, value)
		}
	}
}

// looksLikeFlag reports whether a word starts with a dash, and is no negative number.
func looksLikeFlag(word string) bool {
	return len(word) > 1 && word[0] == '-' && !unicode.IsDigit(rune(word[1]))
}

// Number adds a flag, unless the number is nil.
func (c *Command) Number(flag string, n *int32) {
	if n != nil {
		c.Text(flag, fmt.Sprint(*n))
	}
}

// Chunk adds --chunk, unless the chunk is nil.
func (c *Command) Chunk(chunk *geom.ChunkPos) {
	if chunk != nil {
		c.Text("chunk", fmt.Sprintf("%d,%d", chunk.X, chunk.Z))
	}
}

// At adds --at, unless the position is nil.
func (c *Command) At(p *geom.Pos) {
	if p != nil {
		c.Text("at", fmt.Sprintf("%d,%d,%d", p.X, p.Y, p.Z))
	}
}

// Data adds the flags that load the same packs. WorldPath is what --world will
// name, or "": that world's own packs need no flag.
func (c *Command) Data(options workspace.Options, worldPath string) {
	if len(options.Drafts) > 0 || len(options.Patches) > 0 || len(options.Kept) > 0 && !worldfile.IsWorld(worldPath) {
		c.Impossible()
	}
	c.Text("vanilla", options.Vanilla)
	ofSave := worldfile.SavePacks(hostfs.OrDisk(options.Host), worldPath)
	for i, pack := range options.Packs {
		if i > 0 || pack != ofSave {
			c.Text("pack", pack)
		}
	}
	if options.Format != 0 {
		c.Text("pack-format", fmt.Sprint(int(options.Format)))
	}
	c.Text("loader", options.Loader.ID())
	c.Text("overlay", slices.Sorted(maps.Keys(options.Overlays))...)
	if options.Budget != 0 {
		c.Text("budget", fmt.Sprint(options.Budget))
	}
}

// Impossible says that the request holds something which only a script can give,
// such as a world that it has edited, or a feature with no id.
func (c *Command) Impossible() { c.impossible = true }

var plainWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w@%+=:,./-]+$`) })

// String returns the line, with quotes around what a shell would not take as it
// stands. It is "" if no command can do the same.
func (c *Command) String() string {
	if c.impossible {
		return ""
	}
	quoted := make([]string, len(c.words))
	for i, word := range c.words {
		quoted[i] = word
		if !plainWord().MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
