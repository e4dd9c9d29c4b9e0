"""Measures the rule look-up on questions that it is not tuned on. Run: python -m benchmarks.rules"""

import re
from collections import Counter

from companion.conversation.lookup.rule_search import find_rules, nearest_rules
from tests.support import ROOT

UNSEEN_SET = "4"
FIRST = "the right rule came first"
IN_THREE = "it was among the first three"
NEAR = '"no rule fits", with the right one among the nearest'
NOT_NEAR = '"no rule fits", without it'
WRONG = "only wrong rules were in the first three"


def spelling(question):
    return re.sub(r"[^a-z0-9]", "", question.lower())


def without_repeats(unseen, tuned):
    """Leaves out what a tuned set or a topic's sample question has word for word, in the same game."""
    known = {(game, spelling(question)) for game, question, _ in tuned}
    known |= {(rule.game, spelling(question)) for rule in find_rules(None, "") for question in rule.topic.questions}
    return [(game, question, keys) for game, question, keys in unseen if (game, spelling(question)) not in known]


def outcomes(game, question, keys):
    """The rows of the table in docs/speed.md that a question counts in."""
    is_right = [rule.topic.key in keys for rule in find_rules(game, question)[:3]]
    if not is_right:
        is_near = any(rule.topic.key in keys for rule in nearest_rules(game, question))
        return [NEAR if is_near else NOT_NEAR]
    if is_right[0]:
        return [FIRST, IN_THREE]
    return [IN_THREE if any(is_right) else WRONG]


def report(title, rows):
    answered = [(game, question, keys.split()) for game, question, keys in rows if keys != "NONE"]
    unanswered = [(game, question) for game, question, keys in rows if keys == "NONE"]
    counts = Counter(outcome for row in answered for outcome in outcomes(*row))
    print(f"{title}. Of {len(answered)} questions that the rulebooks answer:")
    for outcome in (FIRST, IN_THREE, NEAR, NOT_NEAR, WRONG):
        print(f"  {outcome}: {counts[outcome]} ({counts[outcome] / len(answered):.0%})")
    turned_away = sum(not find_rules(game, question) for game, question in unanswered)
    print(f'Of {len(unanswered)} that they do not answer, {turned_away} got "no rule fits".')


def main():
    lines = (ROOT / "tests" / "rule_questions.tsv").read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    unseen = [row[1:] for row in rows if row[0] == UNSEEN_SET]
    tuned = [row[1:] for row in rows if row[0] != UNSEEN_SET]
    report(f"All of set {UNSEEN_SET}", unseen)
    print()
    report("Without repeats of tuned questions", without_repeats(unseen, tuned))


if __name__ == "__main__":
    main()
