package datapack

import (
	"fmt"
	"slices"
	"sync"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
)

// Advice is the host's words for what a user can do about a problem. This package
// knows no flags or commands of its own. Either field may be empty.
type Advice struct {
	GameData string // how to supply the game's data
	Upgrade  string // how to learn what an upgrade changes
}

// NoGameData is how messages say that the game's own files are not loaded.
const NoGameData = "hzsh has no game data"

// noGameData ends every message about a resource that only the game has.
func (s *Stack) noGameData() string {
	if s.warnings.advice.GameData == "" {
		return NoGameData
	}
	return NoGameData + ": " + s.warnings.advice.GameData
}

// warner passes each distinct warning on once, and one at a time.
type warner struct {
	mu     sync.Mutex
	said   map[string]bool
	listen func(error)
	advice Advice

	oldFiles sync.Map       // *jsontree.Source to true
	withheld codec.Problems // the warnings that were not passed on
}

func (w *warner) warn(warning error) {
	if w.listen == nil {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.isNew(warning.Error()) {
		return
	}
	p, _ := warning.(*codec.Problem)
	switch {
	case p == nil || !p.Place.Known():
		w.listen(warning)
	case p.Modded && p.Code == codec.UnknownID:
		// A mod has many blocks, and the game's own tags lead to them.
		w.withheld = append(w.withheld, p)
		if w.isNew(likewise) {
			w.listen(fmt.Errorf("%w, %s", p, likewise))
		}
	case w.isOldKey(p) || !w.isNew(p.Message):
		w.withheld = append(w.withheld, p)
	default:
		w.listen(warning)
	}
}

const likewise = "and likewise for any other"

// isNew is true only the first time that it is asked of a text.
func (w *warner) isNew(text string) bool {
	said := w.said[text]
	w.said[text] = true
	return !said
}

// expectOldKeys keeps the unknown keys of an upgraded file out of a run's warnings. An old
// pack is apt to be full of those of still older versions, and they change nothing.
func (w *warner) expectOldKeys(file *jsontree.Source) { w.oldFiles.Store(file, true) }

func (w *warner) isOldKey(p *codec.Problem) bool {
	_, isOld := w.oldFiles.Load(p.Place.Source)
	return isOld && p.Code == codec.UnknownField
}

// Withheld returns the warnings so far that Options.Warn was spared: those that repeat
// another at a different place, the blocks of mods, and the unknown keys of older packs.
func (s *Stack) Withheld() codec.Problems {
	s.warnings.mu.Lock()
	defer s.warnings.mu.Unlock()
	return slices.Clone(s.warnings.withheld)
}
