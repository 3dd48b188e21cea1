// Package trace keeps what happened in a run, by observing the engine.
package trace

import "hzsh/worldgen/world"

// DefaultLimit is the number of events that a Log keeps, some 40 MB of them.
const DefaultLimit = 1 << 18

// A Log is a world.Observer that keeps a run's first events, in order.
type Log struct {
	Events  []world.Event
	Dropped int64 // events that came after the limit
	limit   int
	tree    *Trace
}

// NewLog returns a log that keeps at most limit events.
func NewLog(limit int) *Log { return &Log{limit: limit} }

// Kinds implements world.Observer.
func (*Log) Kinds() world.EventKind { return world.OnAll }

// Observe implements world.Observer.
func (l *Log) Observe(e *world.Event) {
	if len(l.Events) < l.limit {
		l.Events = append(l.Events, *e)
	} else {
		l.Dropped++
	}
}
