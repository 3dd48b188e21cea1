package repl

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"hzsh/runtime/console"
)

// Page writes text to out. If out is a terminal and the text is taller, it goes through a pager.
func Page(out io.Writer, text string) error {
	screen := console.Detect(out)
	_, rows := screen.Size()
	attended := screen.Terminal && console.Detect(os.Stdin).Terminal && os.Getenv("TERM") != "dumb"
	words := pagerCommand()
	if !attended || strings.Count(text, "\n") < rows || len(words) == 0 {
		_, err := io.WriteString(out, text)
		return err
	}
	pager := exec.Command(words[0], words[1:]...)
	pager.Stdin = strings.NewReader(text)
	pager.Stdout = os.Stdout // out may wrap it, and a pager wants the terminal itself
	pager.Stderr = os.Stderr
	// Unless the user has options of their own, less keeps colours, leaves the text
	// on the screen, and says how to leave.
	options := cmp.Or(os.Getenv("LESS"), `-XKPsSpace goes on, / searches, q leaves`)
	pager.Env = append(os.Environ(), "LESS=-R "+options)
	if err := pager.Start(); err != nil {
		fmt.Fprint(out, text)
		return fmt.Errorf("PAGER: %w", err)
	}
	_ = pager.Wait() // leaving it early, or with Ctrl-C, is no failure
	return nil
}

// pagerCommand returns the words of $PAGER, which are none if it is set and empty.
// Without that it returns less or more, if there is one.
func pagerCommand() []string {
	if command, set := os.LookupEnv("PAGER"); set {
		return strings.Fields(command)
	}
	for _, name := range []string{"less", "more"} {
		if path, err := exec.LookPath(name); err == nil {
			return []string{path}
		}
	}
	return nil
}
