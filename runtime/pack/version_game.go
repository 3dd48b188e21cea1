package pack

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/vanilla"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/upgrade"
)

// This file finds the game's data of the version that is being written for.

// gameFor returns a workspace like ws, on the game's data of a format. If the user has none
// for that format, or has turned game data off, it returns ws.
func gameFor(ws *workspace.Workspace, format upgrade.Format) *workspace.Workspace {
	stack, err := ws.Registry()
	if err != nil || stack.Vanilla() != nil && stack.Vanilla().Format == format {
		return ws
	}
	options := ws.Options()
	if chosen, _ := vanilla.Find(ws.Host(), options.Vanilla); chosen.Origin != "" && chosen.Path == "" {
		return ws
	}
	for _, release := range slices.Backward(upgrade.Releases) {
		if release.Format != format {
			continue
		}
		if found := vanilla.FindRelease(ws.Host(), release.Name); found.Path != "" {
			options.Vanilla = found.Path
			options.Warn = nil // what there is to say of the packs has been said
			return workspace.New(options)
		}
	}
	return ws
}

// A lackOfGameData says that a file overrides one of the game's own, and that there is none to start from.
type lackOfGameData struct {
	id       string
	releases []string
}

func (e *lackOfGameData) Error() string {
	return fmt.Sprintf("overriding %s needs the game's data of each version that is written for; run hzsh vanilla fetch %s",
		e.id, strings.Join(e.releases, " "))
}

// and joins what two versions lack. The first may be nil.
func (e *lackOfGameData) and(other *lackOfGameData) *lackOfGameData {
	if e == nil {
		return other
	}
	return &lackOfGameData{e.id, slices.Concat(e.releases, other.releases)}
}

// checkGame refuses files that are copies of another version's game data.
func checkGame(files []file, format upgrade.Format) error {
	for _, f := range files {
		if f.from != nil && f.from.Pack.Vanilla && f.from.Pack.Format != format {
			return &lackOfGameData{f.id, []string{format.LastRelease()}}
		}
	}
	return nil
}

// formatOfGame returns that of the game's data, or the latest if there is none.
func formatOfGame(ws *workspace.Workspace) upgrade.Format {
	if stack, err := ws.Registry(); err == nil && stack.Vanilla() != nil {
		return stack.Vanilla().Format
	}
	return upgrade.Current
}
