"""The former names of `Question` and `Choice`."""

from companion.conversation.page import Choice, Question

Asking = Question
Offer = Choice
