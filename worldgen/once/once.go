// Package once keeps results that are worked out on first use. Goroutines may share
// them: one does the work, and the others wait for it.
package once

import "sync"

// A Value is one result. The zero Value has not been worked out.
type Value[T any] struct {
	once  sync.Once
	value T
	err   error
}

// Get returns the result, and calls compute if this is the first use.
func (v *Value[T]) Get(compute func() T) T {
	v.once.Do(func() { v.value = compute() })
	return v.value
}

// Try is Get for work that can fail. An error is kept as a result is.
func (v *Value[T]) Try(compute func() (T, error)) (T, error) {
	v.once.Do(func() { v.value, v.err = compute() })
	return v.value, v.err
}

// A Map is a Value for each key. The zero Map is empty.
type Map[K comparable, T any] struct{ values sync.Map }

// Get is Value.Get for one key.
func (m *Map[K, T]) Get(key K, compute func() T) T { return m.at(key).Get(compute) }

// Try is Value.Try for one key.
func (m *Map[K, T]) Try(key K, compute func() (T, error)) (T, error) { return m.at(key).Try(compute) }

func (m *Map[K, T]) at(key K) *Value[T] {
	value, ok := m.values.Load(key)
	if !ok {
		value, _ = m.values.LoadOrStore(key, new(Value[T]))
	}
	return value.(*Value[T])
}
