package workspace

import (
	"fmt"
	"maps"

	"hzsh/worldgen/world"
)

// Faults say how a world misbehaves toward features. Edits and looks from
// outside a run still find it as it is.
type Faults struct {
	// FailAt fails the nth event of a name, counted from 1 over all runs. A name
	// is one of FaultNames.
	FailAt map[string]int64
	// Answer, unless nil, may change an event that does not fail.
	Answer world.Interceptor
}

// anyEvent is the name under which every event is counted.
const anyEvent = "any"

// FaultNames lists what can be made to fail: a kind of event, one sort of
// query, or any of them.
var FaultNames = []string{
	anyEvent, world.OnRead.String(), world.OnWrite.String(), world.OnHeight.String(), world.OnBiome.String(), world.OnQuery.String(),
	world.QueryMinY, world.QueryMaxY, world.QueryOutside, world.QueryExtent,
	world.QueryBrightness, world.QueryBlockEntity, world.QueryUnobstructed,
}

// WithFaults returns a fork that misbehaves, in place of any way that w does.
func (w *World) WithFaults(faults Faults) *World {
	fork := w.Fork()
	fork.faults = &faultState{faults, map[string]int64{}}
	return fork
}

type faultState struct {
	Faults
	seen map[string]int64
}

func (f *faultState) clone() *faultState {
	if f == nil {
		return nil
	}
	return &faultState{f.Faults, maps.Clone(f.seen)}
}

func (f *faultState) interceptor() world.Interceptor {
	if f == nil {
		return nil
	}
	return f.intercept
}

func (f *faultState) intercept(e *world.Event) (err error) {
	names := []string{anyEvent, e.Kind.String()}
	if e.Kind == world.OnQuery {
		names = append(names, e.Text)
	}
	for _, name := range names {
		if f.seen[name]++; f.seen[name] == f.FailAt[name] {
			err = fmt.Errorf("scripted failure of %s number %d", name, f.seen[name])
		}
	}
	if err != nil || f.Answer == nil {
		return err
	}
	return f.Answer(e)
}
