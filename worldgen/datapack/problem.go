package datapack

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
	"hzsh/worldgen/upgrade"
)

// The codes of the problems that loading finds, beside those of decoding. A note
// of the upgrader has its kind for a code.
const (
	IgnoredFolder codec.Code = "ignored-folder" // the game would not look there
	Upgraded      codec.Code = "upgraded"       // the pack is for an older version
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

// problemAt describes something wrong with the node n of a file.
func problemAt(n *jsontree.Node, code codec.Code, format string, args ...any) *codec.Problem {
	return &codec.Problem{Code: code, Place: n.Place, Path: n.Place.Path(), Message: fmt.Sprintf(format, args...)}
}

func invalid(n *jsontree.Node, format string, args ...any) *codec.Problem {
	return problemAt(n, codec.InvalidValue, format, args...)
}

// problemsAt turns an error about the reference n, or about what it refers to,
// into problems that have a place.
func problemsAt(n *jsontree.Node, resource string, err error) codec.Problems {
	if problems, ok := errors.AsType[codec.Problems](err); ok {
		return problems
	}
	placed := invalid(n, "%s", err)
	if p, ok := errors.AsType[*codec.Problem](err); ok {
		*placed = *p
		placed.Place = n.Place
		placed.Path = n.Place.Path()
	}
	placed.Resource = resource
	return codec.Problems{placed}
}

// unreadable describes a file that cannot be read or parsed.
func unreadable(resource string, err error) *codec.Problem {
	if syntax, ok := errors.AsType[*jsontree.SyntaxError](err); ok {
		return &codec.Problem{Code: codec.Syntax, Resource: resource, Place: syntax.Place, Message: syntax.Message}
	}
	return &codec.Problem{Code: codec.Syntax, Resource: resource, Message: err.Error()}
}

// cycle describes a reference to the first of the ring, from its last.
func cycle(ring []string) *codec.Problem {
	return &codec.Problem{
		Code:    codec.ReferenceCycle,
		Message: "references go round in a circle: " + strings.Join(slices.Concat(ring, ring[:1]), " → "),
		Cycle:   strings.Join(slices.Sorted(slices.Values(ring)), ", "),
	}
}

// Noun names what a registry holds, such as "placed feature" or "block tag".
func Noun(registry string) string {
	if tagged, ok := strings.CutPrefix(registry, tagFolder); ok {
		return Noun(tagged) + " tag"
	}
	return strings.ReplaceAll(strings.TrimPrefix(registry, "worldgen/"), "_", " ")
}

// Exists returns nil if the registry has the id. Otherwise its error is a
// *codec.Problem with the likeliest cause. It reads no file.
func (s *Stack) Exists(registry, id string) error {
	if s.Has(registry, id) {
		return nil
	}
	id = resource.Qualify(id)
	p := &codec.Problem{Code: codec.UnknownID, Message: Noun(registry) + " " + id + " does not exist"}
	p.BuiltIn = inCode(registry)
	versions, other := s.files[registry][id], confusedWith[registry]
	closest := suggest.Closest(id, s.IDs(registry))
	gamePath, inGame := resource.Short(id), resource.InGame(id)
	change, retired := upgrade.IDHistory(registry, id)
	switch {
	case len(versions) > 0:
		p.Fix = "the filter of " + versions[len(versions)-1].HiddenBy.Name + " hides it"
	case retired && s.Vanilla() != nil:
		p.Message, p.Fix = p.Message+": "+change.Message, change.Fix
	case other != "" && s.Has(other, id):
		p.Code, p.Message = codec.WrongRegistry, fmt.Sprintf("%s is a %s, want a %s", id, Noun(other), Noun(registry))
		p.Fix = confusionFix[registry]
		p.BuiltIn = inCode(other)
	case s.Vanilla() == nil && inGame && !inCode(registry) && !strings.HasSuffix(closest, ":"+gamePath):
		p.Message, p.Fix = Noun(registry)+" "+id+" is not built in", s.noGameData()
		p.NeedsGameData = true
	default:
		p.Suggest(closest)
	}
	return p
}

// confusedWith gives the registry whose ids are written by mistake for another's.
var confusedWith = map[string]string{Features: PlacedFeatures, PlacedFeatures: Features, StateProviders: Blocks}

var confusionFix = map[string]string{
	Features:       "name the feature that it places",
	PlacedFeatures: `wrap it in a placed feature: {"feature": ..., "placement": [...]}`,
	StateProviders: `a string here names a file; for a block, write {"id": ...}`,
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
