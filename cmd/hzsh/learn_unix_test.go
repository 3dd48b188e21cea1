//go:build unix

package main

import (
	"os/exec"
	"testing"
)

func TestCourseOnATerminal(t *testing.T) {
	home := isolated(t.TempDir())
	term := startOnTerminal(t, exec.Command("hzsh", "learn"), home)
	term.expect("Lesson 1: .*Page 1 of 4.*" + ready)
	term.press("a.draws * 11\r", "88\n.*"+ready)
	term.press("a = None\r", ready)
	term.press("again\r", "Page 1 of 4.*"+ready)
	for _, next := range []string{"Page 2", "Page 3", "Page 4", "Your turn"} {
		term.press("\r", next+".*"+ready)
	}
	term.press("answer = (0, 0)\r", "Not yet.*"+ready)
	term.press("hint\r", "Hint 1 of 2.*"+ready)
	term.press("solution()\r", "One solution.*"+ready)
	term.press("answer = world.place(gold, chunk=(2, 3)).changes[0][0][::2]\r", `Right\..*`+ready)
	term.press("\r", "Lesson 2: .*"+ready)
	term.press("gold\r", "undefined: gold.*"+ready)
	term.press("skip\r", "Lesson 3: .*"+ready)

	resumed := startOnTerminal(t, exec.Command("hzsh", "learn"), home)
	resumed.expect("streams +done.*Lesson 2: ")
}

func TestATallPageStopsBeforeItsPicture(t *testing.T) {
	term := startOnTerminal(t, exec.Command("hzsh", "learn", "noise"), isolated(t.TempDir()))
	term.expect("Page 1 of 5.*" + ready)
	term.press("\r", `y_scale = 0\)\s+Enter shows the rest of this page.*`+ready)
	term.press("\r", "north is up.*Page 2 of 5.*"+ready)
}
