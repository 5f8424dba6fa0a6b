package kernel

// LazyCall asks a lazy input. A nil one is false.
func LazyCall(f func() bool) bool { return f != nil && f() }

// A LazyOnce remembers what a lazy input has answered.
type LazyOnce struct{ asked, answer bool }

// Call is LazyCall the first time, and gives the same answer after that.
func (o *LazyOnce) Call(f func() bool) bool {
	if !o.asked {
		o.asked, o.answer = true, LazyCall(f)
	}
	return o.answer
}
