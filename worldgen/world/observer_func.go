package world

// ObserverFunc returns an observer that calls a function with each event of some kinds.
func ObserverFunc(kinds EventKind, observe func(*Event)) Observer {
	return &funcObserver{kinds, observe}
}

type funcObserver struct {
	kinds   EventKind
	observe func(*Event)
}

func (o *funcObserver) Kinds() EventKind { return o.kinds }
func (o *funcObserver) Observe(e *Event) { o.observe(e) }
