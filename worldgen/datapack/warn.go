package datapack

import (
	"sync"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/upgrade"
)

// Advice is the host's words for what a user can do about a problem. This package
// knows no flags or commands of its own. Either field may be empty.
type Advice struct {
	GameData string // how to supply the game's data
	Upgrade  string // how to list all that an upgrade changes
}

// noGameData ends every message about a resource that only the game has.
func (s *Stack) noGameData() string {
	const text = "hzsh has no game data"
	if s.warnings.advice.GameData == "" {
		return text
	}
	return text + ": " + s.warnings.advice.GameData
}

// warner passes each distinct warning on once, and one at a time.
type warner struct {
	mu     sync.Mutex
	said   map[string]bool
	listen func(error)
	advice Advice

	differing int // features that were said to differ since an upgrade
}

// maxDiffering keeps a large old pack from burying a command's result in warnings.
const maxDiffering = 8

func (w *warner) warn(warning error) {
	if w.listen == nil {
		return
	}
	text := warning.Error()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.said[text] {
		return
	}
	w.said[text] = true
	if p, ok := warning.(*codec.Problem); ok && p.Code == codec.Code(upgrade.Differs) {
		if w.differing++; w.differing > maxDiffering+1 {
			return
		} else if w.differing > maxDiffering {
			warning = &codec.Problem{Code: p.Code, Message: "more features may differ from their own version's", Fix: w.advice.Upgrade}
		}
	}
	w.listen(warning)
}
