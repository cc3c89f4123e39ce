@rem `npm start` ends in `exec`, so that signals reach the relay. Windows has no such command, and finds this file.
@%*
