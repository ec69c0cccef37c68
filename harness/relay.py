"""A slow link on loopback: a relay that delays and paces whatever passes through it."""

import asyncio
from contextlib import contextmanager, suppress
from threading import Thread

PACKET = 1460  # bytes


class Relay:
    """All connections share one line in each direction, as they do on a real link."""

    def __init__(self, port, megabits, round_trip):
        self.port, self.megabits, self.round_trip = port, megabits, round_trip
        self.carried = {"up": 0, "down": 0}  # bytes so far
        self._free_at = {"up": 0.0, "down": 0.0}

    async def connect(self, from_browser, to_browser):
        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
            await asyncio.gather(
                self._carry("up", from_browser, to_server),
                self._carry("down", from_server, to_browser),
            )
        to_browser.close()

    async def _carry(self, direction, reader, writer):
        clock, under_way = asyncio.get_running_loop().time, asyncio.Queue()

        async def deliver():
            while True:
                due, data = await under_way.get()
                await asyncio.sleep(due - clock())
                if not data or writer.is_closing():
                    return writer.close()
                writer.write(data)

        delivery, data = asyncio.create_task(deliver()), True
        while data:
            data = await reader.read(4 * PACKET)
            self.carried[direction] += len(data)
            sending = 8 * len(data) / (self.megabits * 1e6)
            self._free_at[direction] = max(self._free_at[direction], clock()) + sending
            under_way.put_nowait((self._free_at[direction] + self.round_trip / 2, data))
        await delivery


@contextmanager
def slow_link(port, megabits=2, round_trip=0.1):
    """Yield a Relay to this loopback port; open its `address`. The round trip is in seconds.

    Its `megabits` and `round_trip` can be changed at any time, say once a page has loaded.
    """
    relay, loop = Relay(port, megabits, round_trip), asyncio.new_event_loop()
    thread = Thread(target=loop.run_forever)
    thread.start()

    async def stop():
        server.close()
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    starting = asyncio.start_server(relay.connect, "127.0.0.1", 0)
    server = asyncio.run_coroutine_threadsafe(starting, loop).result()
    relay.address = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    try:
        yield relay
    finally:
        asyncio.run_coroutine_threadsafe(stop(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
