"""Sample values for the OpenAPI schema."""

GUEST = {"id": "q3ZkT8bWm1XcR5ya", "name": "Ann", "guest": True, "bot": False}
ACCOUNT = GUEST | {"guest": False}
FRIEND = {"id": "H7uLp2NdV9sKe4Bw", "name": "Bo", "guest": True, "bot": False}
SECRET = "sd_example-only"
PASSWORD = "seven red queens"
TIME = "2026-03-01T09:30:00Z"
