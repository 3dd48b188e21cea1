package interp

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"hzsh/worldgen/hostfs"

	"go.starlark.net/starlark"
)

// names is an environment that notes which values were asked for.
type names struct {
	values starlark.StringDict
	asked  []string
}

func (n *names) Names() []string { return n.values.Keys() }

func (n *names) Value(name string) (starlark.Value, error) {
	n.asked = append(n.asked, name)
	return n.values[name], nil
}

func action(do func()) starlark.Value {
	return starlark.NewBuiltin("action", func(*starlark.Thread, *starlark.Builtin, starlark.Tuple, []starlark.Tuple) (starlark.Value, error) {
		do()
		return starlark.None, nil
	})
}

// wantValue evaluates inputs in turn, and checks the value of the last.
func wantValue(t *testing.T, in *Interpreter, want string, inputs ...string) {
	t.Helper()
	var got starlark.Value
	for _, input := range inputs {
		var err error
		if got, err = in.Eval(t.Context(), Script{"<input>", input}); err != nil {
			t.Fatal(err)
		}
	}
	if got.String() != want {
		t.Errorf("%q: got %v, want %s", inputs, got, want)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestPredeclaredValuesAreMadeOnceAndOnlyIfUsed(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "lib.star", "world.append(1)\nx = 0")
	env := &names{values: starlark.StringDict{"world": starlark.NewList(nil), "costly": starlark.None}}
	in := New(env, hostfs.Disk, io.Discard, Limits{})
	wantValue(t, in, "[1, 2, 3]", `load("lib.star", "x")`, "world.append(2)", "costly = dict(costly=1)", "world = world + [3]", "world")
	if !slices.Equal(env.asked, []string{"world"}) {
		t.Errorf("got requests for %q, want only one for world", env.asked)
	}
}

// The expected value is what the same lines leave in got when they run as one script.
func TestInputsMeanWhatAScriptDoes(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "lib.star", "x = 7")
	for _, inputs := range [][]string{
		{"x = 1", "def f(): return x", "x = 2", "got = f()"},
		{"def f(): return g() + 1", "def g(): return 1", "a = f()", "def g(): return 5", "got = a, f()"},
		{"f = lambda: [i, j]", "got = []", "for i, (j, _) in [(1, (2, 0)), (3, (4, 0))]: got.append(f())"},
		{"def f(): return n", "n = 0", "got = []", "while n < 3:\n  n += 1\n  if n != 2:\n    got += [f()]"},
		{"a = [1]", "b = a", "(a) += [2]", "[c, (d, a[0])] = 3, (4, 5)", "got = a, b, c, d"},
		{"def f(n): return n and f(n - 1) + 1", "old = f", "def f(n): return 10", "got = old(3)"},
		{"def f(): return len('ab')", "len = lambda s: s", "got = f()"},
		{"def f(): return x", `load("lib.star", "x")`, "got = f()"},
		{"x = 1", "def f(x = x): return [x for x in [x]], dict(x = x)", "x = 2", "got = f(), x"},
		{"k = 1", "fs = [lambda: i + k for i in range(2)]", "k = 10", "got = [f() for f in fs]"},
		{"i = 0", "a = [0, 0]", "i, a[i] = 1, 9", "a[i], i = 7, 0", "got = a, i"},
		{"if False:\n  a = 1\nelif True:\n  a = 2\nelse:\n  a = 3", "got = a"},
	} {
		script := Script{"<script>", strings.Join(inputs, "\n")}
		globals, err := New(new(names), hostfs.Disk, io.Discard, Limits{}).Run(t.Context(), script)
		if err != nil {
			t.Fatal(err)
		}
		want := globals["got"].String()
		wantValue(t, New(new(names), hostfs.Disk, io.Discard, Limits{}), want, append(inputs, "got")...)
		wantValue(t, New(new(names), hostfs.Disk, io.Discard, Limits{}), want, script.Source+"\ngot")
	}
}

// The expected values are worked out for one variable that starts as [].
func TestAnAssignedBuiltinIsOneVariable(t *testing.T) {
	for _, c := range []struct {
		source, want string
		isMade       bool
	}{
		{"for i in range(3):\n  world = world + [i]\ngot = world", "[0, 1, 2]", true},
		{"def f(): return world\na = f()\nworld = 1\ngot = a, f()", "([], 1)", true},
		{"if False:\n  world = 1\ngot = world", "[]", true},
		{"world += [1]\ngot = world", "[1]", true},
		{"def f(world): return dict(world = world)\n(a, world) = 1, 2\ngot = f(world)", `{"world": 2}`, false},
	} {
		newEnv := func() *names { return &names{values: starlark.StringDict{"world": starlark.NewList(nil)}} }
		env := newEnv()
		globals, err := New(env, hostfs.Disk, io.Discard, Limits{}).Run(t.Context(), Script{"<script>", c.source})
		if err != nil || globals["got"].String() != c.want || (len(env.asked) > 0) != c.isMade {
			t.Errorf("%s\ngot %v, %v and requests for %q; want %s", c.source, globals["got"], err, env.asked, c.want)
		}
		wantValue(t, New(newEnv(), hostfs.Disk, io.Discard, Limits{}), c.want, c.source, "got")
	}
}

func TestAFunctionMayNameWhatIsNotDefinedYet(t *testing.T) {
	in := New(new(names), hostfs.Disk, io.Discard, Limits{})
	wantValue(t, in, "None", "total = 1", "def f(): return totl")
	const want = "<input>:1:17: undefined: totl; did you mean total?"
	if _, err := in.Eval(t.Context(), Script{"<call>", "f()"}); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
	if mistakes := in.Mistakes(Script{"<input>", "def f(): return totl"}); len(mistakes) != 1 || mistakes[0].Error() != want {
		t.Errorf("got the mistakes %v, want %s", mistakes, want)
	}
}

func TestLoadCache(t *testing.T) {
	t.Chdir(t.TempDir())
	in := New(new(names), hostfs.Disk, io.Discard, Limits{})
	const input = `load("lib.star", "x"); x`
	write(t, "lib.star", "x = (")
	if _, err := in.Eval(t.Context(), Script{"<input>", input}); err == nil {
		t.Error("a broken module loaded")
	}
	write(t, "lib.star", "x = 1")
	wantValue(t, in, "1", input)
	write(t, "lib.star", "x = 2")
	wantValue(t, in, "1", input)
	in.ForgetModules()
	wantValue(t, in, "2", input)
	if files := in.Files(); len(files) != 1 || filepath.Base(files[0]) != "lib.star" {
		t.Errorf("got the files %q, want lib.star", files)
	}
}

func TestScriptsAsEditorsSaveThem(t *testing.T) {
	const clean = "x = '''größe\n石'''\n"
	windows := "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n")
	var little, big []byte
	for _, unit := range utf16.Encode([]rune(windows)) {
		little, big = append(little, byte(unit), byte(unit>>8)), append(big, byte(unit>>8), byte(unit))
	}
	path := filepath.Join(t.TempDir(), "größe.star")
	for _, saved := range []string{clean, windows, string(little), string(big)} {
		write(t, path, saved)
		if script, err := ReadScript(hostfs.Disk, path); err != nil || script.Source != clean {
			t.Errorf("%q: got %q, %v", saved, script.Source, err)
		}
	}
	write(t, path, "x = 'gr\xf6\xdfe'")
	if _, err := ReadScript(hostfs.Disk, path); err == nil || !strings.Contains(err.Error(), "invalid UTF-8") {
		t.Errorf("got %v for Latin-1, want the cause named", err)
	}
}

func TestStepLimitIsExactAndStartsAfresh(t *testing.T) {
	const input = "len([i for i in range(100)])"
	unlimited := New(new(names), hostfs.Disk, io.Discard, Limits{})
	wantValue(t, unlimited, "100", input)
	steps := unlimited.Thread().Steps
	wantValue(t, New(new(names), hostfs.Disk, io.Discard, Limits{MaxSteps: steps}), "100", input, input)
	if _, err := New(new(names), hostfs.Disk, io.Discard, Limits{MaxSteps: steps - 1}).Eval(t.Context(), Script{Source: input}); err == nil {
		t.Errorf("%d steps ran within a lower limit", steps)
	}
}

func TestPanicIsAnInternalError(t *testing.T) {
	in := New(&names{values: starlark.StringDict{"bug": action(func() { panic("oops") })}}, hostfs.Disk, io.Discard, Limits{})
	wantValue(t, in, "None", "x = 1")
	if _, err := in.Eval(t.Context(), Script{Source: "bug()"}); err == nil || !strings.HasPrefix(err.Error(), "internal error: oops") {
		t.Errorf("got %v, want an internal error", err)
	}
	wantValue(t, in, "1", "x")
}

func TestDeafBuiltinIsLeftBehind(t *testing.T) {
	ctx, interrupt := context.WithCancelCause(t.Context())
	deaf := action(func() {
		interrupt(ErrInterrupted)
		<-t.Context().Done()
	})
	in := New(&names{values: starlark.StringDict{"deaf": deaf}}, hostfs.Disk, io.Discard, Limits{})
	wantValue(t, in, "None", "x = 1")
	if _, err := in.Eval(ctx, Script{Source: "deaf()"}); !errors.Is(err, ErrInterrupted) {
		t.Errorf("got %v, want an interruption", err)
	}
	wantValue(t, in, "1", "x")
}
