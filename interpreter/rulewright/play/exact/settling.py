class Settling:
    def __init__(self, *a):
        pass

    def settle(self, point, position):
        return 0, None
