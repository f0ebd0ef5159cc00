"""OneR as someone else might write it from Weka's description. Each decision is a method."""

from collections import Counter
from itertools import pairwise

import pandas as pd


class ShortOneR:
    """For labels only."""

    def fit(self, X, y):
        self.first, best = y.cat.categories[0], -1
        for name in X:
            rule, correct = {}, 0
            for value, classes in y.groupby(X[name].cat.codes):
                counts = classes.value_counts(sort=False)
                rule[value], correct = self.winner(counts), correct + counts.max()
            if correct > best:
                self.name, self.rule, best = name, rule, correct
        return self

    def winner(self, counts):
        return counts.idxmax()

    def predict(self, X):
        return [self.rule.get(value, self.first) for value in X[self.name].cat.codes]


class AlphabeticalTies(ShortOneR):
    def winner(self, counts):
        return min(counts.index[counts == counts.max()])


class PlainOneR:
    """For labels and numbers, with Weka's probabilities and text."""

    def __init__(self, size=6):
        self.size = size

    def fit(self, X, y):
        self.classes_, self.y = list(y.cat.categories), list(y)
        rules = [self.rule_for(X[name]) for name in X]
        self.rule = self.best([rule for rule in rules if rule["cuts"] is None or rule["classes"]])

    def best(self, rules):
        return max(rules, key=lambda rule: rule["correct"])

    def winner(self, counts):
        return max(self.classes_, key=counts.__getitem__)

    def default(self):
        return self.classes_[0]

    def missing_branch(self, counts):
        return self.winner(counts), max(counts.values())

    def is_full(self, bucket):
        return max(bucket.values()) >= self.size

    def absorbs(self, bucket, group):
        return not self.is_full(bucket) or self.winner(bucket) == self.winner(group)

    def cut(self, below, above):
        return (below + above) / 2

    def is_above(self, value, cut):
        return value >= cut

    def spell(self, cut):
        return repr(cut)

    def rule_for(self, column):
        groups, missing = {}, Counter()
        for value, label in zip(column.tolist(), self.y, strict=True):
            (missing if pd.isna(value) else groups.setdefault(value, Counter()))[label] += 1
        rule = {"name": column.name, "cuts": None, "missing": None}
        if isinstance(column.dtype, pd.CategoricalDtype):
            rule["labels"] = list(column.cat.categories)
            parts = [groups.get(label) for label in rule["labels"]]
        else:
            parts, rule["cuts"] = self.intervals(groups)
        rule["classes"] = [self.winner(part) if part else self.default() for part in parts]
        rule["correct"] = sum(max(part.values()) for part in parts if part)
        if missing:
            rule["missing"], right = self.missing_branch(missing)
            rule["correct"] += right
        return rule

    def intervals(self, groups):
        buckets = [[value, value, groups[value]] for value in sorted(groups)]
        for joins in self.absorbs, lambda one, other: self.winner(one) == self.winner(other):
            joined = []
            for low, high, counts in buckets:
                if joined and joins(joined[-1][2], counts):
                    joined[-1][1:] = high, joined[-1][2] + counts
                else:
                    joined.append([low, high, counts])
            buckets = joined
        cuts = [self.cut(below[1], above[0]) for below, above in pairwise(buckets)]
        return [counts for _, _, counts in buckets], cuts

    def classify(self, value):
        rule = self.rule
        if pd.isna(value):
            return rule["missing"] or self.default()
        if rule["cuts"] is None:
            return rule["classes"][rule["labels"].index(value)]
        return rule["classes"][sum(self.is_above(value, cut) for cut in rule["cuts"])]

    def predict(self, X):
        return list(map(self.classify, X[self.rule["name"]].tolist()))

    def predict_proba(self, X):
        return [[label == each for each in self.classes_] for label in self.predict(X)]

    def __str__(self):
        rule, cuts = self.rule, list(map(self.spell, self.rule["cuts"] or ()))
        tests = [*(f"< {cut}" for cut in cuts), f">= {cuts[-1]}" if cuts else "not ?"]
        lines = list(zip(rule.get("labels", tests), rule["classes"], strict=True))
        lines += [("?", rule["missing"])] if rule["missing"] else []
        branches = "".join(f"\t{test}\t-> {label}\n" for test, label in lines)
        return f"{rule['name']}:\n{branches}({rule['correct']}/{len(self.y)} instances correct)"
