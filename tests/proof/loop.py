"""An event loop without threads or real time, so that a seed plays the same way every time."""

import asyncio


class OrderlyLoop(asyncio.SelectorEventLoop):
    """Work meant for a thread takes its turn among the callbacks. Timers go by `seconds`."""

    def __init__(self, seconds):
        super().__init__()
        self.time = seconds

    def run_in_executor(self, executor, function, *arguments):
        future = self.create_future()

        def work():
            if not future.cancelled():
                try:
                    future.set_result(function(*arguments))
                except BaseException as error:
                    future.set_exception(error)

        self.call_soon(work)
        return future


def run(coroutine, clock):
    start = clock.now()
    with asyncio.Runner(
        loop_factory=lambda: OrderlyLoop(lambda: (clock.now() - start).total_seconds())
    ) as runner:
        return runner.run(coroutine)
