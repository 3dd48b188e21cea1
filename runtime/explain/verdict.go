package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"hzsh/runtime/console"
	"hzsh/runtime/trace"
)

// ratio gives a / b to three figures or so.
func ratio(a, b int64) string {
	x := float64(a) / float64(b)
	if x >= 100 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	if a*10 < b {
		return strconv.FormatFloat(x, 'g', 2, 64)
	}
	wholeDigits := len(strconv.FormatInt(a/b, 10))
	scale := math.Pow10(3 - wholeDigits)
	return strconv.FormatFloat(math.Round(x*scale)/scale, 'f', -1, 64)
}

// verdict sums up a feature's funnel in one sentence.
func verdict(f *Feature, failure error) string {
	blocks := console.Plural(f.Blocks, "block")
	if failure != nil {
		return fmt.Sprintf("The run failed after changing %s: %s.", blocks, console.Safe(failure.Error()))
	}
	if f.Blocks == 0 {
		return "Nothing was placed: " + f.Obstacle() + "."
	}
	text := fmt.Sprintf("Placed %s at %d of %s", blocks, f.lastStage().Out, console.Plural(f.Attempts, "origin"))
	if f.Chunks > 1 {
		text += fmt.Sprintf(", %s a chunk", ratio(f.Blocks, f.Chunks))
	}
	if worst := mainLoss(f.Stages); worst != nil {
		text += "; most positions are lost at " + worst.Label
	}
	return text + "."
}

func (f *Feature) lastStage() *Stage { return f.Stages[len(f.Stages)-1] }

// lost counts the positions that came to nothing at the stage itself.
func (s *Stage) lost() int64 {
	var n int64
	for _, r := range s.Reasons {
		n += r.Count
	}
	return n
}

// mainLoss returns the stage that loses the most positions, if those are most of its own.
func mainLoss(stages []*Stage) *Stage {
	worst := slices.MaxFunc(stages, func(a, b *Stage) int { return cmp.Compare(a.lost(), b.lost()) })
	if worst.lost()*2 <= worst.In {
		return nil
	}
	return worst
}

// DeadEnd returns the last stage that any position reached, along the busiest path.
// The feature must have run.
func (f *Feature) DeadEnd() *Stage { return deadEnd(f.Stages) }

func deadEnd(stages []*Stage) *Stage {
	end := stages[len(stages)-1]
	if end.Kind == trace.PlacedFeature { // one of several that a feature runs
		for _, s := range stages {
			if s.In > end.In {
				end = s
			}
		}
	}
	if len(end.Stages) == 0 || end.lost()*2 > end.In {
		return end
	}
	return deadEnd(end.Stages)
}

// Unlucky reports whether nothing but chance kept the feature from being tried.
func (f *Feature) Unlucky() bool {
	if f.Blocks > 0 || len(f.Stages) == 0 {
		return false
	}
	reasons := f.DeadEnd().Reasons
	return len(reasons) > 0 && reasons[0].kind == byChance
}

// Obstacle says, as a clause, why nothing was placed.
func (f *Feature) Obstacle() string {
	if len(f.Stages) == 0 {
		return "nothing ran"
	}
	end := f.DeadEnd()
	if len(end.Reasons) == 0 {
		return "no position got past " + end.Label
	}
	reason := end.Reasons[0]
	why := reason.sentence()
	if reason.Count < end.In {
		why += fmt.Sprintf(" (%d of %d)", reason.Count, end.In)
	}
	switch {
	case reason.kind == switchedOff:
		return end.Label + " turns it off"
	case reason.kind == byChance:
		return fmt.Sprintf("by chance, %s let nothing through in %s", end.Label, console.Plural(f.Chunks, "chunk"))
	case reason.kind == wrongGround && reason.Count == end.In:
		return fmt.Sprintf("every position%s landed on %s at y %v", f.qualifier(end), reason.foundNames(), reason.span())
	case end.Kind == trace.Modifier:
		return fmt.Sprintf("%s dropped every position%s: %s", end.Label, f.qualifier(end), why)
	case end != f.lastStage() || len(f.Stages) == 1:
		return why
	case f.Chunks > 1 && f.Attempts > f.Chunks:
		return fmt.Sprintf("%s attempts a chunk passed every modifier, but %s", ratio(f.Attempts, f.Chunks), why)
	}
	return fmt.Sprintf("%s passed every modifier, but %s", console.Plural(f.Attempts, "attempt"), why)
}

// qualifier is "" unless positions were also lost before they reached end.
func (f *Feature) qualifier(end *Stage) string {
	for _, s := range f.Stages {
		if s != end && (s.lost() > 0 || len(s.Stages) > 0) {
			return " that got so far"
		}
	}
	return ""
}
