"""A job for the runner's tests, in a module that is quick for the child process to import."""

from teaching._apps.learners import limits
from teaching._apps.learners.child import Job
from teaching.mlp.activations import relu


class Relu(Job):
    def of(self, z, times=1):
        self.progress("calling", 0.5)
        return [relu(z) for _ in range(times)][-1]

    def be_impatient(self):
        limits.ASLEEP = 0

    def until_wanted(self):
        while not self.is_wanted():
            pass
        self.answer_waiting()
