package dated

// SuccessorOf returns the key or the attribute that took the place of a key, or "".
func (keys Keys) SuccessorOf(name string) string {
	for _, key := range keys {
		if key.Name == name {
			return key.Successor
		}
	}
	return ""
}
