// Package faults makes a world misbehave toward features, to see what they do
// then. Edits and looks from outside a run still find the world as it is.
package faults

import (
	"fmt"
	"maps"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/world"
)

// anyEvent is the name under which every event is counted.
const anyEvent = "any"

// Names lists what can be made to fail: a kind of event, one sort of query, or any of them.
var Names = []string{
	anyEvent,
	world.OnRead.String(), world.OnWrite.String(), world.OnHeight.String(), world.OnBiome.String(), world.OnQuery.String(),
	world.QueryMinY, world.QueryMaxY, world.QueryOutside, world.QueryExtent,
	world.QueryBrightness, world.QueryBlockEntity, world.QueryUnobstructed,
}

// New returns a script that fails the nth event of each name in failAt, counted
// from 1 over all runs. Answer may change an event that does not fail.
func New(failAt map[string]int64, answer world.Interceptor) workspace.Script {
	return &script{failAt, answer, map[string]int64{}}
}

type script struct {
	failAt map[string]int64
	answer world.Interceptor
	seen   map[string]int64
}

func (s *script) Fork() workspace.Script { return &script{s.failAt, s.answer, maps.Clone(s.seen)} }

func (s *script) Intercept(e *world.Event) error {
	names := []string{anyEvent, e.Kind.String()}
	if e.Kind == world.OnQuery {
		names = append(names, e.Text)
	}
	var failure error
	for _, name := range names {
		s.seen[name]++
		if s.seen[name] == s.failAt[name] {
			failure = fmt.Errorf("scripted failure of %s number %d", name, s.seen[name])
		}
	}
	if failure != nil {
		return failure
	}
	return s.answer(e)
}
