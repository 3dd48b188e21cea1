package datapack

import "sync"

// lazy is a result that is worked out once, on first use.
type lazy[T any] struct {
	once  sync.Once
	value T
	err   error
}

func (l *lazy[T]) get(compute func() (T, error)) (T, error) {
	l.once.Do(func() { l.value, l.err = compute() })
	return l.value, l.err
}

// memo is a lazy result for each key.
type memo[K comparable, T any] struct{ results sync.Map }

func (m *memo[K, T]) get(key K, compute func() (T, error)) (T, error) {
	result, ok := m.results.Load(key)
	if !ok {
		result, _ = m.results.LoadOrStore(key, new(lazy[T]))
	}
	return result.(*lazy[T]).get(compute)
}
