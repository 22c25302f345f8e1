import resource

from fusec.stack import with_stack_room


def test_calls_at_any_depth_touch_no_new_memory():
    def leaf(a=0, b=0, c=0, d=0, e=0, f=0, g=0, h=0, i=0, j=0, k=0, m=0):
        """Its frame is the larger, so at some depth it alone crosses into the next chunk."""

    def call_at(depth):
        if depth:
            call_at(depth - 1)
        else:
            for _ in range(1000):
                leaf()

    @with_stack_room
    def faults():
        before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
        for depth in range(400):
            call_at(depth)
        return resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before

    assert faults() < 500
