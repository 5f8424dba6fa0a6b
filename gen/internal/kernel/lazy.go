package kernel

// Ask calls a lazy input. A nil one is false.
func Ask(input func() bool) bool { return input != nil && input() }

// A Memo remembers what a lazy input has answered.
type Memo struct{ asked, answer bool }

// Once calls the input the first time, and gives the same answer after that.
func (m *Memo) Once(input func() bool) bool {
	if !m.asked {
		m.answer = Ask(input)
		m.asked = true
	}
	return m.answer
}
