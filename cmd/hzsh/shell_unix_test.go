//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

// terminal is hzsh running on a real pseudo-terminal.
type terminal struct {
	t      *testing.T
	cmd    *exec.Cmd
	pty    *os.File
	output chan string
	unseen string // output that no expectation has consumed
}

// The keys, and the sequence with which the shell starts to read each input.
const (
	ctrlC, ctrlD, ctrlR, ctrlU = "\x03", "\x04", "\x12", "\x15"
	up, backspace              = "\x1b[A", "\x7f"
	ready                      = `\x1b\[\?2004h.*>>> `
)

func startShell(t *testing.T, home string, variables ...string) *terminal {
	t.Helper()
	term := startOnTerminal(t, exec.Command("hzsh"), append(isolated(home), variables...))
	term.expect("Minecraft Java Edition.*" + ready)
	return term
}

func startOnTerminal(t *testing.T, cmd *exec.Cmd, variables []string) *terminal {
	t.Helper()
	cmd.Env = append([]string{"TERM=xterm", "NO_COLOR=1"}, variables...)
	file, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 40, Cols: 100})
	if err != nil {
		t.Fatal(err)
	}
	term := &terminal{t: t, cmd: cmd, pty: file, output: make(chan string, 1<<16)}
	t.Cleanup(func() {
		cmd.Process.Kill()
		cmd.Wait()
		file.Close()
	})
	go func() {
		defer close(term.output)
		for buffer := make([]byte, 4096); ; {
			n, err := file.Read(buffer)
			if err != nil {
				return
			}
			term.output <- string(buffer[:n])
		}
	}()
	return term
}

// expect waits for output that matches pattern, and consumes and returns all up to its end.
func (term *terminal) expect(pattern string) string {
	term.t.Helper()
	matcher := regexp.MustCompile("(?sU)" + pattern)
	giveUp := time.After(time.Minute)
	for {
		if match := matcher.FindStringIndex(term.unseen); match != nil {
			seen := term.unseen[:match[1]]
			term.unseen = term.unseen[match[1]:]
			return seen
		}
		select {
		case more, open := <-term.output:
			if !open {
				term.t.Fatalf("the shell ended; got %q, want %q", term.unseen, pattern)
			}
			term.unseen += strings.ReplaceAll(more, "\r", "")
		case <-giveUp:
			term.t.Fatalf("got %q, want %q", term.unseen, pattern)
		}
	}
}

// press sends keys and waits for output that matches pattern.
func (term *terminal) press(keys, pattern string) {
	term.t.Helper()
	if _, err := term.pty.WriteString(keys); err != nil {
		term.t.Fatal(err)
	}
	term.expect(pattern)
}

// enter finishes an input, and waits for exactly the given output and a new prompt.
func (term *terminal) enter(keys, output string) {
	term.t.Helper()
	term.press(keys+"\r", `\x1b\[\?2004l`+regexp.QuoteMeta(output)+ready)
}

// continued enters a line after which the shell must ask for more.
func (term *terminal) continued(keys string) {
	term.t.Helper()
	term.press(keys+"\r", `\n[^\n]*\.\.\. `)
}

func TestShellKeepsState(t *testing.T) {
	term := startShell(t, t.TempDir())
	term.enter("x = 20", "")
	term.enter("x + 1", "21\n")
	term.enter("print('größe\\x1b[2J')", "größe\\x1b[2J\n")
	term.enter("_ * 2", "42\n")
	term.press("y = 1; jsn\r", `did you mean json\?\n`+ready)
	term.press("y = 2; 1 // 0\r", `division by zero\n`+ready)
	term.enter(`load("@std/text.star", "bar")`, "")
	term.enter("bar(y, 2, 3)", "\"###\"\n")
	term.press("exit\r", `\x1b\[\?2004l`)
	if err := term.cmd.Wait(); err != nil {
		t.Error(err)
	}
}

func TestShellReadsBlocks(t *testing.T) {
	term := startShell(t, t.TempDir())
	term.continued("def f(n):")
	term.continued("\treturn [n,")
	term.continued("")
	term.continued("n]")
	term.enter("", "")
	term.continued("for i in f(1):")
	term.continued("    print(i)")
	term.enter(backspace+"print('after')", "1\n1\nafter\n")
	term.continued("if True:")
	term.press(ctrlC, ">>> ")
	term.continued("if True:")
	term.continued("    print('open')")
	term.press(ctrlD, "open\n"+ready)
}

func TestShellTakesPastes(t *testing.T) {
	term := startShell(t, t.TempDir())
	const script = "def f():\r\n\ta = g()\r\n\r\n\treturn a\r\ndef g():\r\n\treturn 'a\tb'\r\nprint(1)\r\nf()"
	term.enter("\x1b[200~"+script+"\x1b[201~", "1\n\"a\\tb\"\n")
	term.enter("\x1b[200~    x = 3\n    x + 1\x1b[201~", "4\n")
	term.enter("\x1b[200~>>> if x:\n...     print(x)\n...\n3\n>>> x * 2\n6\x1b[201~", "3\n6\n")
	term.enter("def h():\r    a = 5\r\r    return a\rh()", "5\n") // from a terminal that marks no paste
}

func TestShellSurvivesCtrlC(t *testing.T) {
	term := startShell(t, t.TempDir())
	for _, endless := range []string{"[0 for i in range(1 << 60) if False]", "sum(range(1 << 60))"} {
		term.press("kept = 7; print('busy'); "+endless+"\r", `2004lbusy\n`)
		term.press(ctrlC, "error: interrupted\n"+ready)
		term.enter("kept", "7\n")
	}
}

func TestShellCompletes(t *testing.T) {
	term := startShell(t, t.TempDir())
	term.enter("math.sq\t(4)", "2.0\n")
	term.enter("round(2.25, dig\t1)", "2.2\n")
	term.press("math.f32\t", "f32_bits +f32_from_bits")
	term.enter(ctrlU+"'a'.upp\t()", "\"A\"\n")
}

func TestShellKeepsHistory(t *testing.T) {
	home := t.TempDir()
	file := filepath.Join(home, "new", "history")
	first := startShell(t, home, "HZSH_HISTORY="+file)
	first.enter("1000 + 234", "1234\n")
	first.continued("for i in (1, 2):")
	first.continued("    print(i)")
	first.enter("", "1\n2\n")
	if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v; want a file for its owner alone", info, err)
	}

	second := startShell(t, home, "HZSH_HISTORY="+file)
	second.continued(up)
	second.enter("", "1\n2\n")
	second.enter(ctrlR+"+ 23", "1234\n")
	second.enter(up, "1234\n")
}

func TestShellColours(t *testing.T) {
	term := startShell(t, t.TempDir(), "NO_COLOR=")
	term.press("str(1)\r", `2004l\x1b\[32m"1"`)
	term.press("if 'a' and 12", `\x1b\[35mif\x1b\[0m \x1b\[32m'a'\x1b\[0m \x1b\[35mand\x1b\[0m \x1b\[36m12`) // before any Enter
	term.press(ctrlC, ">>> ")
	term.press("nope\r", `\x1b\[1;31merror:`)
}

func TestCtrlCEndsAScript(t *testing.T) {
	term := startOnTerminal(t, exec.Command("hzsh", "-c", "print('busy')\nwhile True: pass"), isolated(t.TempDir()))
	term.expect("busy\n")
	term.press(ctrlC, "interrupted")
	if term.cmd.Wait(); term.cmd.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("got %v, want exit code %d", term.cmd.ProcessState, exitInterrupted)
	}
}

func TestShellFunctionsSeeLaterAssignments(t *testing.T) {
	term := startShell(t, t.TempDir())
	term.enter("def f(): return world.seed", "")
	term.enter("f()", "0\n")
	term.enter(`world = worlds.preset("hills", seed = 7)`, "")
	term.enter("f()", "7\n")
}

func TestShellIndentsBlocks(t *testing.T) {
	term := startShell(t, t.TempDir())
	// No line is typed with a margin, so any that is wrong gives an error or another value.
	for _, line := range []string{"def sign(n):", "if n > 0:", "word = 'plus'", "elif n < 0:", "return 'minus'", "else:", "word = 'zero'"} {
		term.continued(line)
	}
	term.continued(backspace + "return word")
	term.enter("[sign(n) for n in (1, -1, 0)]", `["plus", "minus", "zero"]`+"\n")

	// Whoever types their own margins gets exactly those.
	for _, line := range []string{"for i in (1, 2):", "  j = i * 2", "  print(j)"} {
		term.continued(line)
	}
	term.enter("", "2\n4\n")
}

func TestShellShowsParameters(t *testing.T) {
	term := startShell(t, t.TempDir())
	term.press("round(2.25, \t", `round\(\) +Returns the nearest.*\n  x .*\n> digits=None +\w.*>>> round\(2.25, `)
	term.enter("\t1)", "2.2\n") // the second Tab completes the keyword
}

func TestShellAnswersQuestions(t *testing.T) {
	term := startShell(t, t.TempDir())
	term.press("math.sqrt?\r", `2004lmath.sqrt\(x\).*`+ready)
	term.press("?in_square\r", `2004lmodifiers.in_square\(\).*`+ready)
	term.press("help\r", `2004lThree things to try\n.*`+ready)
	term.enter(`"why?"`, `"why?"`+"\n")
}

func TestShellPagesLongHelp(t *testing.T) {
	home := t.TempDir()
	pager := filepath.Join(home, "pager")
	const script = "#!/bin/sh\necho \"paging $(wc -l | tr -d ' ') lines\"\nread key </dev/tty\necho \"left on $key\"\n"
	if err := os.WriteFile(pager, []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	term := startShell(t, home, "PAGER="+pager)
	term.press("features?\r", `2004lpaging \d\d+ lines\n`)
	term.press("q\r", "left on q\n"+ready)
	term.press("math.sqrt?\r", `2004lmath.sqrt\(x\).*`+ready) // short, and so not paged

	term = startShell(t, home, "PAGER=no-such-pager")
	term.press("features?\r", `2004lmodule features\n.*warning: PAGER: .*no-such-pager.*`+ready)
}

func TestShellShowsRuns(t *testing.T) {
	term := startShell(t, t.TempDir())
	term.enter(`poppy = features.simple_block("poppy")`, "")
	term.press("world.place(poppy, at = (8, 70, 8))\r", `2004lsimple_block changed 1 block, at \(8, 70, 8\)\n  1 poppy\n.*\n *70 .*poppy.*`+ready)
	term.press("world.place(poppy, at = (8, 90, 8))\r", `2004lsimple_block changed no block\n.*Nothing was placed: .*poppy needs .*`+ready)
	term.enter("_.placed", "False\n")
	term.press("poppy.to_place = 'allium'\r", `\n    poppy = poppy.replace\(to_place = 'allium'\)\n`+ready)
}

func TestShellSavesAScriptAndATest(t *testing.T) {
	folder := t.TempDir()
	hzsh := func(args ...string) *exec.Cmd {
		cmd := exec.Command("hzsh", args...)
		cmd.Dir, cmd.Env = folder, isolated(t.TempDir())
		return cmd
	}
	term := startOnTerminal(t, hzsh("--world", "hills", "--seed", "5"), isolated(t.TempDir()))
	term.expect(ready)
	term.press("nonsense\r", `undefined: nonsense.*`+ready)
	term.enter(`run = world.place(modifiers.heightmap("MOTION_BLOCKING") | features.simple_block("gold_block"))`, "")
	term.enter("world.seed, len(run.changes)", "(5, 1)\n")
	term.press("run.save_test('lab_test.star')\r", `Added test_simple_block to lab_test.star.*`+ready)
	term.press("save_script('lab.star')\r", `Run it with: hzsh run lab.star\n`+ready)

	if out, err := hzsh("lab.star").CombinedOutput(); err != nil || string(out) != "(5, 1)\n" {
		t.Errorf("the script gave %q, %v; want what the shell showed", out, err)
	}
	if out, err := hzsh("test").CombinedOutput(); err != nil || !strings.HasPrefix(string(out), "1 passed") {
		t.Errorf("the test gave %q, %v", out, err)
	}
}

func TestShellKeepsTheAnswerOfAMeasurementInTheWindow(t *testing.T) {
	term := startShell(t, t.TempDir())
	term.enter(`load("@std/rock.star", "ore")`, "")
	const measure = `stats(modifiers.in_square() | modifiers.height_range(heights.uniform(-60, 60)) | ore("gold_ore"), world, 64)`
	term.press(measure+"\r", `\x1b\[\?2004l`)
	start := term.expect(`show\(_\) shows all.*` + ready)
	term.press("show(_)\r", `\x1b\[\?2004l`)
	whole := term.expect(ready)
	answer, _, _ := strings.Cut(start, "\n")
	if strings.Count(start, "\n") > 38 || strings.Count(whole, "\n") <= 40 || !strings.Contains(answer, "blocks a chunk") || !strings.HasPrefix(whole, answer) {
		t.Errorf("got\n%s\nas the start of\n%s", start, whole)
	}
}
