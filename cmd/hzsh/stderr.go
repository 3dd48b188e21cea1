package main

import (
	"io"
	"os"
	"strings"
	"sync/atomic"

	"hzsh/runtime/vanilla"
	"hzsh/worldgen/datapack"
)

// noGameDataAdvice ends each problem that is about one of the game's own files, when there are none.
var noGameDataAdvice = "; " + datapack.NoGameData + ": " + vanilla.Advice.GameData

const withoutGameData = "These need no game data: 'hzsh learn' is a short course, and 'hzsh demo' writes a demonstration pack to try.\n"

// standardError gives the advice about missing game data once.
//
// The loader puts that advice in each problem, since it cannot know which of them will be
// shown. But one message may hold many problems, and one session many messages. Commands,
// scripts and the shell all write a message here in one piece, so this is where repeats can be seen.
type standardError struct {
	file    *os.File
	advised atomic.Bool
}

func (e *standardError) Fd() uintptr { return e.file.Fd() }

func (e *standardError) Write(message []byte) (int, error) {
	before, after, found := strings.Cut(string(message), noGameDataAdvice)
	if !found {
		return e.file.Write(message)
	}
	after = strings.ReplaceAll(after, noGameDataAdvice, "")
	text := before + noGameDataAdvice + after + withoutGameData
	if e.advised.Swap(true) {
		text = before + "; " + datapack.NoGameData + after
	}
	if _, err := io.WriteString(e.file, text); err != nil {
		return 0, err
	}
	return len(message), nil
}
